import assert from 'node:assert/strict';
import { UserError } from '../../core/errors';
import { connect } from '../../core/rpc';

function remoteOver(functions) {
  const asJson = (packet) => JSON.parse(JSON.stringify(packet));
  const caller = connect((packet) => callee.receive(asJson(packet)));
  const callee = connect((packet) => caller.receive(asJson(packet)), functions);
  return caller.remote;
}

suite('calls over a channel that carries only JSON', () => {
  test('give their result, or their error with its message', async () => {
    const remote = remoteOver({ add: (a, b) => a + b, fail: (text) => Promise.reject(new Error(text)) });
    assert.equal(await remote.add(2, 3), 5);
    await assert.rejects(remote.fail('No room.'), new UserError('No room.'));
    await assert.rejects(remote.fail(''), UserError);
  });

  test('reach only the functions that were offered', async () => {
    for (const name of ['constructor', '__defineGetter__', 'toString'])
      await assert.rejects(remoteOver({}).$call(name), /not found/);
  });
});
