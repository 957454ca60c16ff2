"""Transcripts, and the contexts and requests that are made from them."""
