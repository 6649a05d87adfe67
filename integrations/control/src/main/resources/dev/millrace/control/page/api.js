// The console's JSON API. Paths are relative, so the page works behind a proxy's prefix.

const TIMEOUT_MILLIS = 4000;

/** Resolves to the answer, or rejects with an error that has a status and a field. */
export async function call(path, { method = 'GET', body, token } = {}) {
  // An address with a password in it, as for Basic, cannot be the base of a fetch.
  const reply = await fetch(new URL(`api/${path}`, location.origin + location.pathname), {
    method,
    body: body && JSON.stringify(body),
    headers: method === 'GET' ? {} : { Authorization: `Bearer ${token}`, 'Content-Type': 'application/json' },
    signal: AbortSignal.timeout(TIMEOUT_MILLIS),
  });
  const answer = await reply.json();
  if (!reply.ok) {
    throw Object.assign(new Error(answer.error), { status: reply.status, field: answer.field });
  }
  return answer;
}
