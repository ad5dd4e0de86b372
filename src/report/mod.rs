//! Both labs' experiments as one page.
