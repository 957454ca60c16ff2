-- The body of the function that commits a request's changes, under the log-wide lock.
-- commit.py fills in a branch for each check, and one for each kind of write to each table.
DECLARE
    _head record; _check record; _event record; _row jsonb; _rows jsonb; _values jsonb;
    _host text := _request->>'host';
    _name text; _detail text; _number bigint; _fails boolean;
    _broken int[] := '{}'; _stale int[] := '{}';
    _firsts bigint[] := '{}';  -- Each change's first position, or null if it is stale.
    _hashes bytea[] := '{}'; _before bytea;
    _last bigint; _time bigint; _commit bigint;
    _wrote boolean := _request->>'time' IS NOT NULL;  -- Then its caller has written rows itself.
BEGIN
    PERFORM pg_advisory_xact_lock((_request->>'lock')::int, (_request->>'schema')::int);
    SELECT * INTO _head FROM turnlog_head WHERE id = 1;
    IF _head.format IS DISTINCT FROM (_request->>'format')::bigint
        OR _head.key_store IS NOT NULL AND NOT (_request->>'has_keys')::boolean
    THEN
        RETURN json_build_object('format', _head.format);
    END IF;
    IF current_setting('synchronous_commit') = 'off' THEN
        PERFORM set_config('synchronous_commit', 'on', true);
    END IF;
    IF _request->>'lease' IS NOT NULL THEN
        PERFORM turnlog_renew(_host, (_request->>'lease')::float8, 0.5);
    END IF;
    _last := _head.position;
    _time := coalesce((_request->>'time')::bigint, greatest(_head.time, turnlog_now()));
    _commit := _head.commits + 1;

    FOR _check IN SELECT * FROM jsonb_to_recordset(_request->'checks')
        AS given(n int, change int, kind text, name text, detail text, number bigint)
    LOOP
        _name := _check.name; _detail := _check.detail; _number := _check.number;
        CASE _check.kind $checks END CASE;
        IF _fails THEN
            _broken := _broken || _check.n; _stale := _stale || _check.change;
        END IF;
    END LOOP;

    FOR _change IN 1 .. jsonb_array_length(_request->'changes') LOOP
        IF _change = ANY(_stale) THEN
            _firsts[_change] := NULL;
        ELSE
            _row := _request->'changes'->(_change - 1);
            _firsts[_change] := _last + 1;
            _last := _last + (_row->>'events')::bigint;
            _wrote := _wrote OR (_row->>'writes')::boolean;
        END IF;
    END LOOP;

    IF _last > _head.position THEN
        -- `follows` is the number in this request of the event before it in its stream, or 0.
        FOR _event IN SELECT * FROM jsonb_to_recordset(_request->'events') AS given($event) LOOP
            _before := _hashes[_event.follows];
            IF _before IS NULL AND _event.version <> 1 THEN
                SELECT hash INTO _before FROM turnlog_events WHERE stream = _event.stream
                ORDER BY version DESC LIMIT 1;
            END IF;
            _hashes[_event.n] := sha256(convert_to(concat_ws(E'\n',
                coalesce(encode(_before, 'hex'), ''), _firsts[_event.change] + _event.place,
                _event.stream, _event.version, _event.topic, _event.state, _time,
                coalesce(_event.source_time::text, ''), _host, _event.command,
                coalesce(_event.on_behalf_of, ''), coalesce(_event.key, ''),
                coalesce(_event.digest, '')
            ), 'UTF8'));
        END LOOP;
        INSERT INTO turnlog_events ($event_columns)
        SELECT _firsts[change] + place, stream, version, topic, state, _time, source_time, _host,
            command, on_behalf_of, key, decode(digest, 'hex'), _hashes[n]
        FROM jsonb_to_recordset(_request->'events') AS given($event)
        WHERE _firsts[change] IS NOT NULL;
    END IF;

    IF _wrote THEN
        FOR _write IN 0 .. jsonb_array_length(_request->'writes') - 1 LOOP
            _rows := _request->'writes'->_write->'rows';
            CASE (_request->'writes'->_write->>'kind')::int $writes END CASE;
        END LOOP;
        UPDATE turnlog_head SET position = _last, commits = _commit,
            time = CASE WHEN _last > _head.position THEN _time ELSE time END WHERE id = 1;
    END IF;
    RETURN json_build_object(
        'format', _head.format, 'firsts', _firsts, 'time', _time, 'commit', _commit,
        'epoch', _head.epoch, 'broken', _broken
    );
END
