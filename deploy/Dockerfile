# From the top of the project: docker build -f deploy/Dockerfile -t untold .

FROM python:3.14-slim AS build
COPY . /source
RUN python -m venv /opt/untold && /opt/untold/bin/pip install --no-cache-dir "/source[postgres]"

FROM python:3.14-slim
COPY --from=build /opt/untold /opt/untold
RUN useradd --system --uid 999 --home-dir /var/lib/untold untold \
    && install -d -o untold -g untold -m 700 /var/lib/untold
ENV PATH=/opt/untold/bin:$PATH
USER untold
# .env, the database and its backups are all here.
WORKDIR /var/lib/untold
VOLUME /var/lib/untold
ENTRYPOINT ["untold"]
