"""Reading any spreadsheet, as CSV or xlsx, the way that people really save them."""
