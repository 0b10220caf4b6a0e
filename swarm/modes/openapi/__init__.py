"""The API surface. Schemathesis is imported by `operations` alone, and only once there is a description."""
