"""Creating, describing and archiving sessions."""

from turnlog.domain.aggregates.creation import Creation, CreationFailed
from turnlog.domain.aggregates.root import (
    FamilyArchived,
    FamilyRestored,
    FamilyTagged,
    Root,
    VersionSelected,
)
from turnlog.domain.aggregates.session import Session, no_such_session, refuse_gone
from turnlog.domain.aggregates.session_events import SessionCreated, SessionUpdated
from turnlog.domain.commands.turn_rules import is_same
from turnlog.domain.deciding.decision import Command, Decision, Result
from turnlog.domain.deciding.keys import Effect
from turnlog.domain.errors import Conflict, InvalidInput, OwnershipError
from turnlog.domain.values import jsontext
from turnlog.domain.values.states import CreationFailure, Presence

NO_DETAILS = '{"title":null,"metadata":{}}'


def details(title: str = "null", metadata: str = "{}") -> str:
    """The body that holds a session's title and metadata, from the JSON text of each."""
    return f'{{"title":{title},"metadata":{metadata}}}'


class CreateSession(Command[Result]):
    details: str
    origin: str
    owner: str | None = None

    @property
    def creates(self) -> tuple[str, ...]:
        return (self.subject,)

    def decide(self, d: Decision) -> Result:
        session, owner = d.get(Session, self.subject), d.owner_for(self.owner)
        if _exists(session, root_id=session.id):
            known = d.index.session(session.id)
            same = (known.owner, known.origin) == (owner, self.origin)
            return _repeated(d, session, self.details, same=same and session.parent_id is None)
        require_unreserved(d, session.id, owner)
        d.emit(
            session,
            SessionCreated,
            root_id=session.id,
            family_id=session.id,
            origin=self.origin,
            owner=owner,
            body=self.details,
        )
        return Result(created=True)


class SpawnChild(Command[Result]):
    child_id: str
    details: str
    agent: str | None = None

    @property
    def creates(self) -> tuple[str, ...]:
        return (self.child_id,)

    def decide(self, d: Decision) -> Result:
        parent, child = d.writable(self.subject), d.get(Session, self.child_id)
        if _exists(child, root_id=parent.root_id):
            same = child.parent_id == parent.id and d.index.session(child.id).agent == self.agent
            return _repeated(d, child, self.details, same=same)
        known = d.index.session(parent.id)
        require_unreserved(d, child.id, known.owner)
        d.emit(
            child,
            SessionCreated,
            root_id=parent.root_id,
            family_id=parent.family_id,
            origin=known.origin,
            owner=known.owner,
            parent_id=parent.id,
            parent_turn_id=parent.last_turn_id,
            agent=self.agent,
            body=self.details,
        )
        return Result(created=True)


class UpdateSession(Command[Result]):
    """Replace the title, the metadata or the tags. The first two are JSON text; None keeps one.

    The versions of a family share its title and its tags.
    """

    emits = (SessionUpdated, FamilyTagged)

    title: str | None = None
    metadata: str | None = None
    tags: tuple[str, ...] | None = None

    def effects(self) -> list[Effect]:
        def has_them(event: SessionUpdated) -> bool:
            body = event.body or NO_DETAILS
            return jsontext.same(body, self._applied_to(body, body))

        tagged = [] if self.tags is None else [Effect(FamilyTagged, {"tags": self.tags})]
        wanted = [Effect(SessionUpdated, test=has_them), *tagged]
        return [effect._replace(optional=True) for effect in wanted]

    def decide(self, d: Decision) -> Result:
        session = d.writable(self.subject)
        if self.title is not None or self.metadata is not None:
            own = titled = d.index.text(d.index.session(session.id).details) or NO_DETAILS
            if session.parent_id is None:
                titled = d.index.text(d.index.family(session.family_id).details) or NO_DETAILS
            after = self._applied_to(titled, own)
            if after != UpdateSession(subject=session.id)._applied_to(titled, own):
                d.emit(session, SessionUpdated, body=after)
        family = d.get(Root, session.family_id)
        if self.tags not in (None, family.tags):
            d.emit(family, FamilyTagged, tags=self.tags)
        return Result(created=bool(d.events))

    def _applied_to(self, titled: str, own: str) -> str:
        return details(
            self.title or jsontext.encode(jsontext.decode(titled)["title"]),
            self.metadata or jsontext.encode(jsontext.decode(own)["metadata"]),
        )


class SelectVersion(Command[Result]):
    emits = (VersionSelected,)

    def decide(self, d: Decision) -> Result:
        session = d.writable(self.subject)
        if session.parent_id:
            raise InvalidInput(f"{session.id!r} is a child, not a version. Select its root.")
        family = d.get(Root, session.family_id)
        if d.index.family(family.id).current_id != session.id:
            d.emit(family, VersionSelected, member_id=session.id)
        return Result(created=bool(d.events))


class SetArchived(Command[Result]):
    emits = (FamilyArchived, FamilyRestored)

    archived: bool

    def effects(self) -> list[Effect]:
        return [Effect(FamilyArchived if self.archived else FamilyRestored)]

    def decide(self, d: Decision) -> Result:
        family = d.get(Root, d.writable(self.subject).family_id)
        if family.archived == self.archived:
            return Result(created=False)
        d.emit(family, FamilyArchived if self.archived else FamilyRestored)
        if self.archived and not d.get(Session, family.id).ready:
            # At once, so that restoring it before its host looks again revives nothing.
            creation = d.get(Creation, d.index.creation_of(family.id))
            if creation.failure is not CreationFailure.CREATION_CANCELLED:
                d.emit(creation, CreationFailed, failure=CreationFailure.CREATION_CANCELLED)
        return Result(created=True)


class ExpectVersion(Command[Result]):
    """Changes nothing. In a batch it makes the other commands conditional."""

    version: int

    def decide(self, d: Decision) -> Result:
        session = d.get(Session, self.subject)
        if session.version != self.version:
            raise Conflict(
                f"Session {session.id!r} is at version {session.version}, not {self.version}. "
                "Read it again, and decide anew."
            )
        return Result(created=False)


def require_unused(session: Session) -> None:
    """Pass for an id that a new top-level session may take."""
    if _exists(session, root_id=session.id):
        raise Conflict(f"Session {session.id!r} already exists. Use a new id.")


def require_unreserved(d: Decision, session_id: str, owner: str | None) -> None:
    """Pass unless another owner's creation is to make this session."""
    if session_id.startswith("session-") and (operation_id := d.index.reserver_of(session_id)):
        if owner not in (None, d.get(Creation, operation_id).owner):
            raise no_such_session(session_id)


def _exists(session: Session, *, root_id: str) -> bool:
    refuse_gone(session.id, session.presence)
    if session.presence is Presence.BOUND and session.root_id != root_id:
        raise OwnershipError(
            f"Session {session.id!r} has thoughts under root {session.root_id!r}. "
            "Spawn it under that root, or use a new id."
        )
    return session.presence in (Presence.STORED, Presence.DRAFT)


def _repeated(d: Decision, session: Session, body: str, *, same: bool) -> Result:
    if session.copied or not same or not is_same(d, d.index.session(session.id).created, body):
        raise Conflict(
            f"Session {session.id!r} was created with other arguments. "
            "Repeat those, or use a new id."
        )
    return Result(created=False)
