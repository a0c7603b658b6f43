# shellcheck shell=bash disable=SC2154
# Asks a cluster's API with curl, so that a check does not rest on the provider's own word.
# Needs $endpoint, $PROXMOX_VE_API_TOKEN and, after trust_endpoint, $curl_trust.

# Usage: trust_endpoint [CA_FILE]. Trusts what the provider will: that authority, or PROXMOX_VE_TLS_FINGERPRINT.
trust_endpoint() {
  local wanted=${PROXMOX_VE_TLS_FINGERPRINT:-} address=${endpoint#https://} certificate found key
  curl_trust=(--proto '=https')
  if [ -n "$1" ]; then
    curl_trust+=(--cacert "$1")
  elif [ -n "$wanted" ]; then
    certificate=$(openssl s_client -connect "${address%%/*}" </dev/null 2>/dev/null | openssl x509 2>/dev/null) ||
      die "$endpoint does not answer."
    found=$(openssl x509 -noout -fingerprint -sha256 <<<"$certificate" | sed 's/.*=//')
    grep -qi "${found//:/}" <<<"${wanted//:/}" ||
      die "The certificate of $endpoint has the fingerprint $found, which is not in PROXMOX_VE_TLS_FINGERPRINT."
    # curl can pin a key, but not a certificate.
    key=$(openssl x509 -noout -pubkey <<<"$certificate" | openssl pkey -pubin -outform der |
      openssl dgst -sha256 -binary | openssl base64)
    curl_trust+=(--insecure --pinnedpubkey "sha256//$key")
  fi
}

# Usage: api METHOD PATH [CURL_ARGUMENT...]. Prints the answer's data. The token is in no process's arguments.
api() {
  curl --disable --silent --show-error --fail --max-time 90 "${curl_trust[@]}" --request "$1" \
    --header @<(printf 'Authorization: PVEAPIToken=%s\n' "$PROXMOX_VE_API_TOKEN") \
    "${@:3}" "$endpoint/api2/json$2" | jq -c .data
}

# Usage: api_task METHOD PATH. As api, and waits for the task that it starts.
api_task() {
  local upid status
  upid=$(api "$@" | jq -r '. // empty') || return
  while [ -n "$upid" ]; do
    status=$(api GET "/nodes/$(cut -d: -f2 <<<"$upid")/tasks/$upid/status" | jq -r .status) || return
    [ "$status" = running ] || break
    sleep 1
  done
}

is_free() { api GET "/cluster/nextid?vmid=$1" >/dev/null 2>&1; }

# Prints nothing for a guest that the token does not see.
guest_path() {
  api GET '/cluster/resources?type=vm' | jq -r --argjson id "$1" '.[] | select(.vmid == $id) | "/nodes/\(.node)/\(.type)/\($id)"'
}

# Usage: storages_taking NODE CONTENT
storages_taking() { api GET "/nodes/$1/storage?enabled=1&content=$2" | jq -r '.[] | select(.active == 1) | .storage'; }

# Usage: files_named PREFIX NODE. Prints the API path of each ISO, import file and OS template whose name starts so.
files_named() {
  local content storage storages
  for content in iso import vztmpl; do
    storages=$(storages_taking "$2" "$content") || return
    for storage in $storages; do
      api GET "/nodes/$2/storage/$storage/content?content=$content" |
        jq -r --arg start "$storage:$content/$1" --arg folder "/nodes/$2/storage/$storage/content/" \
          '.[].volid | select(startswith($start)) | $folder + @uri' || return
    done
  done
}
