"""The log's readers, a module for each subject."""
