"""Families of versions, and the catalog that lists them."""
