# Two images, built from the root of the checkout: the targets `worker` and `wordpress`.

FROM node:26-trixie-slim AS node

FROM python:3.15-slim-trixie AS build
RUN apt-get update && apt-get install -y --no-install-recommends libatomic1 unzip zip
COPY --from=node /usr/local/bin /usr/local/bin
COPY --from=node /usr/local/lib/node_modules /usr/local/lib/node_modules
COPY . /source
RUN python3 -m venv /opt/affinitas && /opt/affinitas/bin/pip install --no-cache-dir /source
RUN /source/wp-plugin/build /tmp/affinitas.zip && unzip -q /tmp/affinitas.zip -d /opt/plugin

FROM python:3.15-slim-trixie AS worker
COPY --from=build /opt/affinitas /opt/affinitas
# www-data, as in WordPress's image, so that each can delete the other's files.
RUN install -d -o www-data -g www-data /uploads /store
USER www-data
ENV PATH=/opt/affinitas/bin:$PATH AFFINITAS_UPLOADS=/uploads AFFINITAS_STORE=/store
CMD ["affinitas", "worker"]

FROM wordpress:php8.3-apache AS wordpress
RUN pecl install redis && docker-php-ext-enable redis && a2enmod headers deflate
COPY deploy/web/apache.conf /etc/apache2/conf-enabled/affinitas.conf
# The site's volume gets only a link, so that a new image brings the new plugin.
COPY --from=build /opt/plugin /opt/plugin
RUN ln -s /opt/plugin/affinitas /usr/src/wordpress/wp-content/plugins/affinitas
