"""Speed and reliability beside other tools. Run `python -m benchmarks`."""
