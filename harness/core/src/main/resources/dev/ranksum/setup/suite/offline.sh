# shellcheck shell=sh
# Makes a download fail before it opens a connection. Curl, git, wget and pip all refuse a proxy with a malformed name.

for name in http_proxy https_proxy ftp_proxy all_proxy HTTP_PROXY HTTPS_PROXY ALL_PROXY; do
  export "$name=http://[no-network"
done
unset no_proxy NO_PROXY
export GIT_ALLOW_PROTOCOL=file
