"""nginx on the loopback, to serve an exported site as a school's server would."""

import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.runtimes.programs import give_up

from .driving import until

CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
error_log stderr crit;
events {{}}
http {{
    {types}
    default_type application/octet-stream;
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    uwsgi_temp_path .; scgi_temp_path .;
    server {{
        listen 127.0.0.1:{port};
        root "{root}";
        expires 1d;  # as a browser assumes by itself, for a file that is ten days old
        {directives}
    }}
}}
"""


@contextmanager
def nginx(site, types=None, directives=""):
    """The site's address, which is not at the server's root. The types default to nginx's own."""
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if not program:
        give_up("nginx is missing")
    types = types or f'include "{Path(program).parents[2]}/etc/nginx/mime.types";'
    with socket.create_server(("127.0.0.1", 0)) as free:
        _, port = free.getsockname()
    with tempfile.TemporaryDirectory() as folder:
        configuration = Path(folder, "nginx.conf")
        fields = {"types": types, "port": port, "root": site.parent, "directives": directives}
        configuration.write_text(CONFIGURATION.format(**fields))
        with subprocess.Popen([program, "-p", folder, "-c", configuration]) as process:
            try:
                until(lambda: Path(folder, "nginx.pid").exists() or process.poll() is not None)
                assert process.poll() is None, "nginx did not start"
                yield f"http://127.0.0.1:{port}/{site.name}/"
            finally:
                process.terminate()
