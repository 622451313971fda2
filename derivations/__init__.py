"""The course: its pages, and the code that keeps their equations, numbers and figures current."""
