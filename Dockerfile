# Untried: this image has never been built. The pip command and `serve` have been run outside a container.
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/wyrdledger \
    && /opt/wyrdledger/bin/pip install --no-cache-dir --constraint /source/requirements.lock /source

FROM python:3.11-slim
COPY --from=build /opt/wyrdledger /opt/wyrdledger
RUN useradd --system --uid 800 wyrdledger && install -d -o wyrdledger -m 0700 /data
USER wyrdledger
ENV PATH=/opt/wyrdledger/bin:$PATH WYRDLEDGER_DATA=/data WYRDLEDGER_URL=http://localhost:8000
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=90s --timeout=15s \
    CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/health/')"]
CMD ["wyrdledger", "serve", "--listen", "0.0.0.0", "--workers", "2"]
