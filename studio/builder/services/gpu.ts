import { requestDevice } from '../../../web/src/device.ts';
import { destroyWhenIdle, promptly } from '../../../web/src/queue.ts';
import type { Services, Tool } from '../../../web/src/import/tool.ts';

/** The device that impostors are baked on, for src/builder/web/headless.cpp. It lasts for one build. */
export class BakingDevice {
  #device: GPUDevice | undefined;
  #failure: Error | undefined;

  servicesFor(tool: Tool): Services {
    return {
      openDevice: async () => {
        const device = (this.#device = await requestDevice());
        const fail = ({ message }: { message: string }) => (this.#failure ??= new Error(`the GPU failed: ${message}`));
        device.addEventListener('uncapturederror', ({ error }) => fail(error));
        void device.lost.then(fail);
        return { value: tool.handleOf(device) };
      },

      /** Reads that were asked for earlier are answered first. */
      finishGpuWork: async () => {
        if (this.#device) await promptly(this.#device, this.#device.queue.onSubmittedWorkDone());
        await new Promise((resolve) => setTimeout(resolve));
        if (this.#failure) throw this.#failure;
        return {};
      },
    };
  }

  close(): void {
    if (this.#device) destroyWhenIdle(this.#device);
  }
}
