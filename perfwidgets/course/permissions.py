"""Asking a Jupyter server's authorizer, as the server's own routes do."""

from jupyter_core.utils import ensure_async
from jupyter_server.base.handlers import JupyterHandler
from tornado import web


async def may(handler: JupyterHandler, action: str, resource: str) -> bool:
    """Return whether a request's user may "read", "write" or "execute" a kind of resource."""
    if not (user := handler.current_user):
        return False
    return await ensure_async(handler.authorizer.is_authorized(handler, user, action, resource))


async def require(handler: JupyterHandler, action: str, resource: str) -> None:
    """Refuse the request unless its user `may`."""
    if not await may(handler, action, resource):
        raise web.HTTPError(403, f"You are not allowed to {action} {resource} on this server.")
