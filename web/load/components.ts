import { COMPONENTS } from '../../core/model/components/registry';
import '../../registry/model';

export const components = () => COMPONENTS.all;
