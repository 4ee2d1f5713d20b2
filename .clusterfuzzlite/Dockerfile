FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y --no-install-recommends \
    ninja-build libfmt-dev libhwy-dev libmuparser-dev libpcre2-dev libpugixml-dev \
    nlohmann-json3-dev rapidjson-dev
COPY . $SRC/gridlaw
WORKDIR $SRC/gridlaw
COPY .clusterfuzzlite/build.sh $SRC/
