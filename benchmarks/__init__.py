"""Speed beside its targets. docs/performance.md says how to run each benchmark."""
