"""Answers to questions about plays and hands. It needs no login and stores nothing."""
