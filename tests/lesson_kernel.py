"""One kernel for all the lessons that a worker runs under nbval, emptied between them."""

import atexit
from functools import cache

from nbval.kernel import RunningKernel

EMPTY = "import ipywidgets; ipywidgets.Widget.close_all()\n%reset -f"


class SharedKernel(RunningKernel):
    def stop(self):
        message = self.execute_cell_input(EMPTY)
        self.await_reply(message, timeout=60)
        self.await_idle(message, 60)


@cache
def _started(name, cwd, startup_timeout):
    try:
        kernel = SharedKernel(name, cwd, startup_timeout)
    except RuntimeError:  # another worker may take a port between its choice and the kernel's start
        kernel = SharedKernel(name, cwd, startup_timeout)
    atexit.register(RunningKernel.stop, kernel)
    return kernel


def running_kernel(name, cwd, startup_timeout):
    """Stand in for nbval's class of that name. A kernel that a lesson has killed is replaced."""
    if not _started(name, cwd, startup_timeout).is_alive():
        _started.cache_clear()
    return _started(name, cwd, startup_timeout)
