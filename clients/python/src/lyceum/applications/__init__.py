"""Requests for the applications."""
