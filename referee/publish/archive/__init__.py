"""The club's archive: a static site, made from the public record alone.

`record` is the only module that reads stored documents, and what it gives out holds no secret.
Nothing here touches the site's folder: pages are values, which the service writes.
"""
