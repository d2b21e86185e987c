"""What leaves Touyou for people to read: workbooks, print-outs and certificates."""
