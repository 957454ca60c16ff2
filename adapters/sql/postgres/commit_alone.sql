-- The body of the procedure that gives a request a transaction of its own. It commits before it
-- answers, so the server never holds the log-wide lock while it waits for a client.
BEGIN
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        COMMIT;  -- Once it has the lock, the function must see all that was committed before.
        SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    END IF;
    PERFORM set_config('lock_timeout', _lock_timeout, true);
    BEGIN
        _reply := $function(_request);
    EXCEPTION WHEN integrity_constraint_violation THEN  -- Its detail would quote the row in the log.
        RAISE EXCEPTION USING ERRCODE = SQLSTATE, MESSAGE = SQLERRM;
    END;
    COMMIT;
END
