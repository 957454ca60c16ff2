from turnlog.adapters.audit.restore import restore_log as restore_log
