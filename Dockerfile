FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/locative \
    && /opt/locative/bin/pip install --no-cache-dir \
        --constraint /source/requirements-dev.txt "/source[s3]"

FROM python:3.11-slim
COPY --from=build /opt/locative /opt/locative
RUN useradd --system --uid 10001 --home-dir /data locative \
    && install --directory --owner locative --mode 700 /data
ENV PATH=/opt/locative/bin:$PATH LOCATIVE_HOME=/data PYTHONUNBUFFERED=1
USER locative
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["locative", "serve", "--host", "0.0.0.0"]
