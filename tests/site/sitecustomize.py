"""Run by each Python that the tests start, which spends a sixth of its time collecting garbage."""

import gc

gc.set_threshold(50_000)
