"""Private. One issue per bug, in GitHub, GitLab or Gitea."""
