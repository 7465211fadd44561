"""PDFs to print. Importing a module here loads ReportLab."""
