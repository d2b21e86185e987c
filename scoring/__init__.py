"""The rules of competition: pure Python, with no Django and no I/O."""
