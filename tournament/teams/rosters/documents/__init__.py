"""Reads workbooks, Word documents and web pages, in a process of its own that `files` starts.

Nothing here imports Django or the rest of the project, so that the process starts quickly.
"""
