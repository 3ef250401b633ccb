"""Tables with a row for each item: CSV, TSV, XLSX and ODS."""
