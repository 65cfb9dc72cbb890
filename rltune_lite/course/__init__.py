"""What makes the lessons a course: exercises, their grading, and the papers' claims."""
