"""What the commands share: output, progress, completion, and following a solve or a job."""
