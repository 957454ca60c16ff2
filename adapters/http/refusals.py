"""What a client is told when a request fails: a status, a code and a sentence, and no more."""

import logging

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from turnlog.domain import errors

logger = logging.getLogger("turnlog")


class Problem(BaseModel):
    code: str
    message: str


class Refusal(HTTPException):
    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(status, message)
        self.code = code


_AWAY = 503, "unavailable", "The service is away for a moment. Try again."
_GONE = 404, "not_found", "There is no such chat or message."
_INVALID = 400, "invalid", "The request is not valid."
_BY_TYPE: dict[type[Exception], tuple[int, str, str]] = {
    errors.NotFound: _GONE,
    errors.Deleted: _GONE,
    errors.Abandoned: _GONE,
    errors.OwnershipError: _GONE,
    errors.LimitExceeded: (413, "too_large", "That is too much to take. Send less."),
    errors.InvalidInput: _INVALID,
    RequestValidationError: _INVALID,
    errors.Busy: (409, "busy", "A reply is being written. Try again once it has ended."),
    errors.Held: (409, "held", "This cannot be removed at the moment."),
    errors.Archived: (409, "archived", "This chat is archived."),
    errors.NotReady: (409, "not_ready", "This chat is not ready yet."),
    errors.Conflict: (409, "conflict", "The chat has changed meanwhile. Reload it."),
    errors.Unavailable: _AWAY,
    errors.OutcomeUnknown: _AWAY,
    errors.Closed: _AWAY,
}


def refusal_for(error: Exception) -> Refusal:
    """The log's own messages are for programmers, and name ids that no person should see."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, HTTPException):
        return Refusal(error.status_code, "invalid", f"{error.detail}.")
    for kind in type(error).__mro__:
        if kind in _BY_TYPE:
            return Refusal(*_BY_TYPE[kind])
    logger.error("A request failed with %s", type(error).__name__)
    return Refusal(500, "error", "Something went wrong.")


async def respond(_: Request, error: Exception) -> JSONResponse:
    refusal = refusal_for(error)
    return JSONResponse({"code": refusal.code, "message": refusal.detail}, refusal.status_code)
