"""Erasing text, and holding it against erasure."""

from tests.faults.model.state import Mismatch, Session, State, refuse
from turnlog import Busy, Held

MARKER = "[redacted]"


class PrivacyRules(State):
    def hold(self, id):
        return self._set_held(id, True)

    def release(self, id):
        return self._set_held(id, False)

    def purge(self, id, force=False):
        session = self.sessions.get(id)
        covered = self.covered(session) if session else []
        if session and session.state != "draft":
            held = any(member.original.held for member in covered)
            refuse((Held, held), (Busy, held and not force))
        self.delete(id, force, erasing=True)
        for member in covered:
            member.purged = True
            for turn in member.admitted:
                turn.reason = turn.reason and "[erased]"
        any_hold = any(other.held for other in self.everyone())
        for copy in self.live():
            if copy.titled_in and copy.titled_in.purged and not copy.original.held:
                may_stay = any_hold or copy.titled_in not in covered
                if may_stay or copy.titles != [None]:
                    copy.titles = [*copy.titles[: 2 * may_stay], "[erased]"]
                else:
                    copy.titled_in = None
        return {"sessions": {member.id.value for member in covered}}

    def purge_if_idle(self, id, before):
        """One step of `expire`."""
        original = self.sessions[id]
        just_typed = any(s.typed_at == self.time for s in self.live() if s.original is original)
        was_spared = just_typed and getattr(self._answer, "sessions", None) == ()  # In this commit.
        if was_spared or self._is_in_use(original, before):
            return {"created": False, "sessions": set()}
        return self.purge(id, force=True)

    def purge_if_owned(self, id, owner):
        """One step of `purge_owner`."""
        if owner is not None and self.sessions[id].owner != owner:
            raise Mismatch(f"Purging {owner} reached {id}, which is another's")
        return self.purge(id, force=True)

    def retire_creation(self, operation_id, before):
        """The first step of a sweep, for a creation that never started."""
        creation = self.creations[operation_id]
        if before is not None and creation.touched_at >= before:
            return {"created": False}
        if created := creation.session_id.value not in self.sessions:
            made_by = ("creation", operation_id)
            self.add(Session(creation.session_id, made_by, "deleted", owner=creation.owner))
            creation.phase, creation.failure = "failed", "creation_cancelled"
            creation.host, creation.dismissed = None, True
        return {"created": created}

    def families_to_purge(self, owner=None, before=None):
        if before is None:
            return {s.original for s in self.everyone() if s.owner == owner and not s.purged}
        originals = [s for s in self.everyone() if s.original is s and not s.purged]
        return {s for s in originals if s.active_at < before}

    def _is_in_use(self, original, since):
        family = [each for each in self.everyone() if each.original is original]
        turns = [each.active for each in family if not each.gone and each.active]
        typed = [
            s
            for s in family
            if not s.gone and (s.unsent.content or s.unsent.conflicts or s.unsent.pending)
        ]
        return max(
            original.active_at, original.used_at, *(each.typed_at for each in typed)
        ) >= since or any(turn.status == "running" and not self.is_orphan(turn) for turn in turns)

    def redact(self, id, entry_id, replacement):
        self._still_has_text(id)
        body = self.bodies[entry_id]
        marker = body.message | {"content": MARKER}
        if body.redacted and (replacement or marker) == body.message:
            return {"created": False}
        bodies, sessions = self._reach(body)
        refuse((Held, any(session.original.held for session in sessions)))
        self.redacted.append(body.message)
        for each in bodies:
            each.message, each.notes, each.redacted = replacement or marker, {}, True
            each.redacted_with = frozenset(bodies)
        for session in sessions:
            self._forget_digests(session, bodies)
        return {"created": True}

    def redact_text(self, id, text, replacement):
        """The workload names only the text of a user's message, or of a thought."""
        named = self._still_has_text(id)
        family = [each for each in self.covered(named.original) if not each.purged]
        bodies = {body for each in family for body in each.included if text in str(body.message)}
        sharers = [s for s in self.everyone() if not s.purged and bodies & s.included]
        held = any(each.original.held for each in (*family, *sharers))
        sent = [m for s in family for r in s.requests for m in r.messages if text in str(m)]
        pads = [pad for each in family for pad in each.pads.values() if text in str(pad)]
        refuse((Held, held and (bodies or pads)))
        self.may_refuse(Held, held and sent)  # A request may have a copy of its own.
        created = bool(bodies or pads or (sent and getattr(self._answer, "created", True)))
        gone = [*sent, *(body.message for body in bodies)]
        self.redacted += gone
        for other in set(self.live()) - set(family):
            other.may_quote += gone
        for pad in pads:
            pad[:] = [thought.replace(text, replacement) for thought in pad]
        for body in bodies:
            content = body.message["content"].replace(text, replacement)
            body.message, body.redacted = body.message | {"content": content}, True
        for session in {*family, *sharers} if created else ():
            self._forget_digests(session, bodies, of_input=session in family)
            session.bound = False
        return {"created": created}

    def _forget_digests(self, session, bodies, of_input=True):
        session.stamp = session.stamp if session.stamp is True else None
        if of_input:
            session.unsent.saves, session.unsent.restored = [], {}
            session.unsent.redactions += 1
        session.redactions += 1
        if session.first_turn and not bodies.isdisjoint(session.first_turn.asks_again):
            session.bound = False
        if session.made_by[0] == "diverge":
            session.bound = False

    def _reach(self, body):
        """A regeneration and a recovery branch store a message again, and it is the same one."""
        bodies, text = {body}, body.message
        while True:
            sessions = [s for s in self.everyone() if not bodies.isdisjoint(s.included)]
            again = set()
            for session in self.everyone():
                asked = session.first_turn.asks_again if session.first_turn else ()
                if not bodies.isdisjoint(asked):
                    again.update(asked)
                    sessions.append(session)
                elif session.made_by[0] == "diverge":
                    linked = session.included - session.inherited
                    if not bodies.isdisjoint(linked):
                        linked |= session.source.included - session.inherited
                        for other in self.everyone():
                            if other.made_by[0] == "diverge" and other.source is session.source:
                                linked |= other.included - other.inherited
                    elif session.source not in sessions:
                        continue
                    sessions += [session] * session.purged
                    again.update(b for b in linked if b.redacted_with & bodies or not _is_marker(b))
            again = {each for each in again if each.message == text}
            if again <= bodies:
                return bodies, list(dict.fromkeys(sessions))
            bodies |= again

    def _set_held(self, id, held):
        original = self._still_has_text(id).original
        changed, original.held = original.held != held, held
        return {"created": changed}

    def _still_has_text(self, id):
        session = self.sessions.get(id)
        return session if session and session.gone and not session.purged else self.readable(id)


def _is_marker(body):
    return body.message["content"] == MARKER
