"""Orders while a person is still making them, with their odds and what would follow. Nothing here is drawn."""
