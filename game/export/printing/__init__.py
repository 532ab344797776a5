"""The print kit: counters, a hex sheet, record sheets and a rules summary, as a PDF for a real table."""
