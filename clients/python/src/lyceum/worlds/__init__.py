"""Requests for the worlds."""
