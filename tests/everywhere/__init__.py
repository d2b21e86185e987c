"""Tests that visit every route."""
