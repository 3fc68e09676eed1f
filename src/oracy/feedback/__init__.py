"""Pages for teachers and learners."""
