"""Commands as a Windows user types them into cmd.exe.

On Windows, run `pytest tests/windows/full`. On Linux, `bash .ci/windows` does that under wine.
"""
