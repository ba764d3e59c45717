// Makes dist/ of the TypeScript sources and the module that `npm run wasm` has built.

import { execFileSync } from 'node:child_process';
import { copyFileSync, rmSync } from 'node:fs';

rmSync('dist', { recursive: true, force: true });
execFileSync('python3', ['../generate', '--web'], { stdio: 'inherit' });
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc'], { stdio: 'inherit' });
copyFileSync('../../build/wasm/bin/sunder.wasm', 'dist/sunder.wasm');
copyFileSync('../../LICENSE', 'dist/LICENSE');
