"""The log's methods, a module for each subject. Each checks its arguments and sends one command."""
