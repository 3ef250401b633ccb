"""What real hosts run: nginx or Apache that cache all they can, PHP-FPM and MySQL."""

import getpass
import os

from stack import CHECKOUT
from stack.apt import Apt, cached
from stack.servers import MariaDB, program
from stack.service import HOST, Service, free_port, listens, run

NGINX = """
daemon off; pid {folder}/pid; error_log stderr; events {{}}
http {{
    access_log off; client_body_temp_path {folder}/temp; proxy_temp_path {folder}/temp;
    fastcgi_temp_path {folder}/temp; uwsgi_temp_path {folder}/temp; scgi_temp_path {folder}/temp;
    expires max; open_file_cache max=100; autoindex on; index index.php;
    fastcgi_cache_path {folder}/cache keys_zone=pages:1m;
    server {{
        listen {host}:{port}; root {root};
        include "{checkout}/deploy/web/nginx.conf";
        location ~* \\.(svg|json|zip)$ {{ expires max; add_header Cache-Control public; }}
        {php}
    }}
}}
"""
NGINX_PHP = """
include {nginx}/etc/nginx/mime.types;
location / {{ try_files $uri $uri/ /index.php?$args; }}
location ~ \\.php$ {{
    expires off; fastcgi_pass {host}:{port};
    include {nginx}/etc/nginx/fastcgi.conf;
}}
"""
# The worst that a page cache or CDN does: it keeps every GET, whatever its headers say.
NGINX_CACHE = """
fastcgi_cache pages; fastcgi_cache_key $request_uri; fastcgi_cache_valid any 1h;
fastcgi_ignore_headers Cache-Control Expires Set-Cookie;
add_header X-Cache $upstream_cache_status;
"""
APACHE = """
Listen {host}:{port}
ServerName localhost
PidFile {folder}/pid
ErrorLog {folder}/errors.log
User www-data
Group www-data
TypesConfig /etc/mime.types
DocumentRoot {root}
<Directory {root}>
    AllowOverride All
    Options Indexes FollowSymLinks
    {php}
</Directory>
Include "{checkout}/deploy/web/apache.conf"
"""
APACHE_PHP = """
DirectoryIndex index.php
FallbackResource /index.php
CGIPassAuth On
<FilesMatch "\\.php$">
    SetHandler proxy:fcgi://{host}:{port}
</FilesMatch>
"""
MODULES = "mpm_event authz_core autoindex deflate dir expires filter headers mime proxy proxy_fcgi"
FPM = """
[global]
error_log = {folder}/fpm.log
[site]
listen = {host}:{port}
user = {user}
pm = static
pm.max_children = 3
"""


def nginx(folder, root, port, fpm=None, cache=False):
    """The command that serves `root` with the lines of deploy/web."""
    unpacked = _unpacked("nginx", "nginx-common")
    php = NGINX_PHP.format(host=HOST, port=fpm, nginx=unpacked) if fpm else ""
    php += NGINX_CACHE * cache
    return [unpacked / "usr/sbin/nginx", "-c", _config(NGINX, folder, root, port, php)]


def apache(folder, root, port, fpm=None):
    load = "LoadModule {0}_module /usr/lib/apache2/modules/mod_{0}.so\n".format
    php = APACHE_PHP.format(host=HOST, port=fpm) if fpm else ""
    config = _config("".join(map(load, MODULES.split())) + APACHE, folder, root, port, php)
    return [program("apache2"), "-DFOREGROUND", "-d", folder, "-f", config]


def php_fpm(folder):
    """The service, with the extensions of the command line's PHP, and its port."""
    version = run("php", "-r", "echo PHP_MAJOR_VERSION, '.', PHP_MINOR_VERSION;")
    server = _unpacked(f"php{version}-fpm") / f"usr/sbin/php-fpm{version}"
    port, config = free_port(), folder / "fpm.conf"
    config.write_text(FPM.format(folder=folder, host=HOST, port=port, user=os.geteuid()))
    command = [server, "--nodaemonize", "--allow-to-run-as-root", "--fpm-config", config]
    extensions = {"PHP_INI_SCAN_DIR": run("php", "-r", "echo PHP_CONFIG_FILE_SCAN_DIR;")}
    return Service(command, folder / "fpm.log", lambda: listens(port), extensions), port


class MySQL(MariaDB):
    """conda-forge's, which tests/run fetches. It offers no TLS, which makes a login hardest."""

    server = str(CHECKOUT / ".cache/mysql/bin/mysqld")
    root = "root"

    def __init__(self, folder):
        folder.mkdir(mode=0o700)
        # Its root enters by the socket alone, as MariaDB's does.
        (folder / "root.sql").write_text(
            f"ALTER USER root@localhost IDENTIFIED WITH auth_socket AS '{getpass.getuser()}';"
        )
        socket_login = ["--plugin-load-add=auth_socket.so", f"--init-file={folder}/root.sql"]
        super().__init__(folder, ["--mysqlx=off", "--tls-version=", *socket_login])

    def install(self, options):
        run(self.server, *options, "--initialize-insecure")


def _config(template, folder, root, port, php):
    values = {"folder": folder, "root": root, "host": HOST, "port": port, "checkout": CHECKOUT}
    (folder / "server.conf").write_text(template.format(php=php, **values))
    return folder / "server.conf"


def _unpacked(*packages):
    def unpack(scratch):
        return Apt(scratch / "apt").unpack(scratch / "root", *packages)

    return cached("+".join(packages), unpack)
