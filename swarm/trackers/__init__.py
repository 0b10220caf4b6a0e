"""One issue for each bug, in GitHub, GitLab or Gitea. Start at `filing.py`."""
