"""The best-paid report, the fixed points, and the bounds between them."""
