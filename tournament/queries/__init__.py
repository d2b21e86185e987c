"""Every read that pages, API and workbooks share."""
