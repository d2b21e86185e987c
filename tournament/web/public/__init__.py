"""The pages that anyone may read.

A view marked with `freshness.rests_on` runs only when what it rests on has changed; `middleware` answers the rest.
"""
