"""PioSOLVER's text protocol, UPI, over our own solver."""
