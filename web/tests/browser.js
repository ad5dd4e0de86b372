// Starts the browser that ENGINE names, through WebDriver.

import { execFileSync } from "node:child_process";

import { WebDriver } from "selenium-webdriver";
import chrome from "selenium-webdriver/chrome.js";
import firefox from "selenium-webdriver/firefox.js";
import http from "selenium-webdriver/http/index.js";
import ports from "selenium-webdriver/net/portprober.js";
import remote from "selenium-webdriver/remote/index.js";

export const engine = process.env.ENGINE ?? "chromium";
const onPath = (...names) => execFileSync("sh", ["-c", names.map((name) => `command -v ${name}`).join(" || ")], { encoding: "utf8" }).trim();

const starters = {
  chromium(density) {
    const quiet = ["--disable-background-networking", "--disable-component-update"];
    const options = new chrome.Options().setChromeBinaryPath(onPath("chromium", "google-chrome"));
    options.addArguments("--headless", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", `--force-device-scale-factor=${density}`, ...quiet);
    if (process.getuid?.() === 0) options.addArguments("--no-sandbox");
    return chrome.Driver.createSession(options, new chrome.ServiceBuilder(onPath("chromedriver")).build());
  },
  firefox(density) {
    const options = new firefox.Options().setBinary(onPath("firefox-esr", "firefox"));
    options.setPreference("webgl.force-enabled", true).setPreference("layout.css.devPixelsPerPx", String(density));
    return firefox.Driver.createSession(options, new firefox.ServiceBuilder(onPath("geckodriver")).build());
  },
  async webkit(density) {
    const builder = new remote.DriverService.Builder(onPath("WebKitWebDriver")).setLoopback(true).setHostname("127.0.0.1");
    const port = await ports.findFreePort();
    // Mesa's software driver crashes when WebKit's threads all draw through it.
    const environment = { ...process.env, GDK_SCALE: String(density), WEBKIT_DISABLE_COMPOSITING_MODE: "1", WEBKIT_SKIA_ENABLE_CPU_RENDERING: "1" };
    const service = builder.setPort(port).addArguments(`--port=${port}`).setEnvironment(environment).build();
    const executor = new http.Executor(service.start().then((address) => new http.HttpClient(address)));
    return WebDriver.createSession(executor, { browserName: "MiniBrowser" }, () => service.kill());
  },
};

/** A fresh browser with `density` of its pixels to each pixel of a page. */
export async function startBrowser(density) {
  const driver = await starters[engine](density);
  await driver.manage().setTimeouts({ script: 120_000, pageLoad: 120_000 });
  return driver;
}
