"""The Django application: storage, pages, API and workbooks."""

__version__ = "0.1.0"
