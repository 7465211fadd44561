FROM python:3.13-slim AS build
# Node fetches and compiles the runtime that lets hunts and the companion work with no signal.
RUN apt-get update && apt-get install -y --no-install-recommends npm
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY src src
RUN python -m venv /opt/paperfleet
RUN /opt/paperfleet/bin/pip install --no-cache-dir --constraint constraints.txt '.[postgres]'
RUN PAPERFLEET_RUNTIME=/opt/paperfleet/runtime /opt/paperfleet/bin/paperfleet site --runtime-only
RUN rm -r /opt/paperfleet/runtime/downloads && chmod -R a+rX /opt/paperfleet

FROM python:3.13-slim
RUN useradd --uid 1000 --user-group --create-home --home-dir /data paperfleet
COPY --from=build /opt/paperfleet /opt/paperfleet
ENV PATH=/opt/paperfleet/bin:$PATH
ENV PAPERFLEET_RUNTIME=/opt/paperfleet/runtime
ENV PAPERFLEET_DATABASE=/data/paperfleet.db
ENV PORT=8000
USER paperfleet
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=30s CMD python -c "import http.client as h; c = h.HTTPConnection('127.0.0.1', $PORT); c.request('GET', '/health'); assert c.getresponse().status == 200"
CMD ["paperfleet", "serve", "--host", "0.0.0.0"]
