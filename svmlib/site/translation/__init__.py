"""Making a page in another language from the English one, and keeping the catalogues true."""
