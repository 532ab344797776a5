"""The screens that look back at a battle: the list of records, the replay, the review and the charts."""
